OIT_SAMPLER oit_picture;

vec4 oit_screen(vec2 pixel) {
    return oit_fetch(oit_picture, pixel);
}
