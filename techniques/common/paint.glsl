// Puts a technique's result into a multisampled host.
//
// A screen cannot do that: it would darken and light every sample of a pixel alike, also those
// where a solid wire stands before the glass. So the layers are drawn once more, with the host's own
// coverage and depth test, and blended as plain blending would. But each takes the mean colour of
// all the light that its pixel got, and layers of one colour give the same picture in any order.
#if defined(OIT_PAINT) || defined(OIT_GLOW)
uniform highp sampler2D oit_picture; // rgb: the layers' light; a: their cover, on the same scale

vec4 oit_gathered(highp ivec2 pixel) {
    vec4 sum = texelFetch(oit_picture, clamp(pixel, ivec2(0), textureSize(oit_picture, 0) - 1), 0);
    return clamp(sum, -oit_greatestHalf, oit_greatestHalf);
}

// A fixed-point host would cut each layer's colour at 1. What is brighter, or negative, is left to the
// glow.
vec3 oit_meanColorOf(vec4 sum) {
    vec3 mean = sum.a > 0.0 ? sum.rgb / sum.a : vec3(0.0);
    return oit_view.clamps_color > 0.0 ? clamp(mean, 0.0, 1.0) : mean;
}
#endif

#ifdef OIT_PAINT
vec4 oit_encode(vec4 color) {
    float cover = oit_layerOf(color).a;
    highp ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = oit_gathered(pixel);
    // Where our passes had only one sample of the host's depth, they miss a layer that shows
    // through the others. It then takes the colour that it has beside this pixel.
    int neighbours = cover > 0.0 && sum.a <= 0.0 ? 9 : 0;
    sum = neighbours > 0 ? vec4(0.0) : sum;
    for (int i = 0; i < neighbours; i++) {
        vec4 beside = oit_gathered(pixel + ivec2(i % 3, i / 3) - 1);
        sum += beside.a > 0.0 ? beside : vec4(0.0);
    }
    return sum.a > 0.0 ? vec4(cover * oit_meanColorOf(sum), cover) : vec4(0.0);
}
#endif

// Adds the light that the paint could not carry, since it has too little cover or none.
#ifdef OIT_GLOW
#ifndef OIT_GAIN
#define OIT_GAIN 1.0
#endif
vec4 oit_screen(vec2 pixel) {
    vec4 sum = oit_gathered(ivec2(pixel));
    return vec4((sum.rgb - sum.a * oit_meanColorOf(sum)) / OIT_GAIN, 0.0);
}
#endif
