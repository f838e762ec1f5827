// A screen is a pass over every pixel. Its file follows this one, and defines oit_screen.
uniform vec4 oit_size;
#if __VERSION__ == 100
// Here gl_FragCoord may have ten bits, too few for a wide target. These screens read only their own
// pixel, so a varying serves.
varying vec2 oit_uv;
#define OIT_OUTPUT gl_FragColor
#define OIT_SAMPLER uniform mediump sampler2D
#define oit_fetch(image, pixel) texture2D(image, oit_uv)
#else
layout(location = 0) out vec4 oit_output;
#define OIT_OUTPUT oit_output
#define OIT_SAMPLER uniform highp sampler2D
#define oit_fetch(image, pixel) texelFetch(image, ivec2(pixel), 0)
#endif

// A sum that overflowed holds infinity, or on some devices NaN, which fails the comparison too.
float oit_finite(float sum) {
    return sum < oit_greatestHalf ? max(sum, -oit_greatestHalf) : oit_greatestHalf;
}

vec4 oit_finite(vec4 sum) {
    return vec4(oit_finite(sum.r), oit_finite(sum.g), oit_finite(sum.b), oit_finite(sum.a));
}

vec4 oit_screen(vec2 pixel);

void main() {
    vec4 color = oit_screen(gl_FragCoord.xy);
    // A fixed-point host clamps negative light away, so that is subtracted by a second run.
    OIT_OUTPUT = oit_round.negated > 0.0 ? vec4(-color.rgb, 0.0) : color;
}
