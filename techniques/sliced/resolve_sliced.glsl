// The total cover is exact, so scaling the sum to it cancels most of the error in each layer's share.
OIT_SAMPLER oit_sum;
uniform highp sampler2DArray oit_slices;

// Added to both sides of that scale, so that it is 1 where there is light but no cover.
const float oit_faintCover = 0.001;

vec4 oit_screen(vec2 pixel) {
    vec4 sum = oit_finite(oit_fetch(oit_sum, pixel)) / oit_lift;
    float thickness = 0.0;
    for (int i = 0; i < 4; i++)
        thickness += dot(oit_texelOf(oit_slices, float(i)), vec4(1.0));
    float cover = oit_coverOf(thickness);
    return vec4(sum.rgb * (cover + oit_faintCover) / (sum.a + oit_faintCover), cover);
}
