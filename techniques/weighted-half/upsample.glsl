// Resolves half-resolution targets. Texels whose scene depth differs from this pixel's are left out,
// so that edges of opaque things and cutouts stay crisp.
OIT_SAMPLER oit_halfDepth;
uniform vec4 oit_region;

vec4 oit_screen(vec2 pixel) {
    const float sameSurface = 0.002; // a contrast up to this hardly lowers a weight
    float own = oit_distanceAt(oit_hostDepth(pixel));
    vec2 position = (pixel - vec2(oit_pixel.left, oit_pixel.bottom)) /
                    (1.0 + vec2(oit_pixel.extra_width, oit_pixel.extra_height));
    vec2 corner = floor(position - 0.5) + 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 texel = corner + vec2(i & 1, i >> 1);
        vec2 tent = 1.001 - abs(position - texel);
        texel = clamp(texel, vec2(oit_region.left, oit_region.bottom), vec2(oit_region.right, oit_region.top));
        float apart = oit_contrast(own, oit_distanceAt(oit_fetch(oit_halfDepth, texel).r)) + sameSurface;
        float weight = tent.x * tent.y / (apart * apart * apart);
        sum += weight * oit_average(texel);
        total += weight;
    }
    return sum / total;
}
