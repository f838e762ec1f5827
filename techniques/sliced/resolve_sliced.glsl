OIT_SAMPLER oit_sum;
uniform highp sampler2DArray oit_slices;

// The total cover is exact, so scaling the sum to it cancels most of the error in each layer's share.
vec4 oit_screen(vec2 pixel) {
    vec4 sum = oit_finite(oit_fetch(oit_sum, pixel));
    vec4 slices = texelFetch(oit_slices, ivec3(pixel, 0), 0) + texelFetch(oit_slices, ivec3(pixel, 1), 0) +
                  texelFetch(oit_slices, ivec3(pixel, 2), 0) + texelFetch(oit_slices, ivec3(pixel, 3), 0);
    float cover = oit_coverOf(dot(slices, vec4(1.0)));
    return vec4(sum.rgb * (cover + 0.001) / (sum.a + 0.004), cover);
}
