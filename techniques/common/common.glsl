// What encoders and screens share. values.h says what each uniform's lanes hold.
#if __VERSION__ == 100 && !defined(GL_FRAGMENT_PRECISION_HIGH)
precision mediump float;
#else
precision highp float;
#endif

uniform vec4 oit_view, oit_unproject, oit_pixel, oit_round;

const float oit_greatestHalf = 65504.0;

// The distance along the view direction that the projection gives this window depth.
float oit_unprojected(float depth) {
    return (oit_unproject.top_slope * depth + oit_unproject.top_base) /
           (oit_unproject.bottom_slope * depth + oit_unproject.bottom_base);
}

// The same, for a depth that the host's shaders wrote.
float oit_distanceAt(float depth) {
    return oit_view.logarithmic_far > 0.0 ? pow(1.0 + oit_view.logarithmic_far, depth) - 1.0
                                          : oit_unprojected(depth);
}

vec2 oit_hostPixel() {
    return gl_FragCoord.xy * (1.0 + vec2(oit_pixel.extra_width, oit_pixel.extra_height)) +
           vec2(oit_pixel.left, oit_pixel.bottom);
}

// Cover is the share of what lies behind that is hidden, and thickness is -ln(1 - cover).
// Thickness adds where transmittance multiplies, and so stays precise in half floats.
const float oit_solidThickness = 20.0; // hides a layer of any brightness
const float oit_faint = 0.004;         // below it, a subtraction from 1 cancels, so series stand in

float oit_thicknessOf(float cover) {
    float series = cover + 0.5 * cover * cover, thickness = -log(1.0 - min(cover, 0.9999));
    thickness = abs(cover) < oit_faint ? series : thickness;
    return cover < 1.0 ? thickness : oit_solidThickness;
}

float oit_coverOf(float thickness) {
    float series = thickness - 0.5 * thickness * thickness, cover = 1.0 - exp(-thickness);
    return abs(thickness) < oit_faint ? series : cover;
}
