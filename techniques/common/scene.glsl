// What the user's code may ask about the scene.
float oit_seeThrough() {
    return oit_round.see_through;
}

#if defined(OIT_SEPARATOR) && !defined(OIT_FAR_FACE)
#define OIT_REFRACTS
#endif

#if defined(OIT_REFRACTS) || defined(OIT_READS_DISTANCES)
const float oit_farAway = 1e30;

float oit_ownDistance() {
    bool isOrthographic = oit_view.distance_per_w == 0.0 && oit_unproject.bottom_base != 0.0;
    float perW = oit_view.distance_per_w > 0.0 ? oit_view.distance_per_w : 1.0;
    return isOrthographic ? oit_unprojected(gl_FragCoord.z) : perW / gl_FragCoord.w;
}

#if __VERSION__ > 100
uniform highp sampler2D oit_sceneDepth; // one texel where there is no copy
uniform vec4 oit_oblique;

float oit_solidDistanceAt(vec2 pixel) {
    highp ivec2 size = textureSize(oit_sceneDepth, 0);
    float depth = texelFetch(oit_sceneDepth, min(ivec2(pixel), size - 1), 0).r;
    float tilt = oit_oblique.per_x * pixel.x + oit_oblique.per_y * pixel.y + oit_oblique.base;
    float solid = oit_distanceAt(depth - tilt);
    bool isKnown = size.x > 1 && (solid > 0.0 || oit_view.distance_per_w == 0.0);
    return isKnown && solid < oit_farAway ? solid : oit_farAway;
}
#endif

float oit_sceneDistance() {
#if __VERSION__ > 100
    return oit_solidDistanceAt(oit_hostPixel());
#else
    return oit_farAway;
#endif
}
#endif

#ifdef OIT_REFRACTS
uniform highp sampler2D oit_scene;
uniform vec4 oit_sceneBounds;

#ifdef OIT_CLIP
uniform highp sampler2D oit_beyond; // marks the faces that are one deeper, and so in the scene's copy
uniform vec4 oit_region;

// Where other glass stands in front of this surface, the surface is one deeper there.
bool oit_isDrawnAt(vec2 pixel) {
    pixel = clamp(pixel, vec2(oit_region.left, oit_region.bottom), vec2(oit_region.right, oit_region.top));
    highp int own = oit_markKeyOf(oit_ownPlace);
    return 2 * abs(oit_markAt(oit_beyond, pixel).key - own) < abs(oit_markAt(oit_back, pixel).key - own);
}
#endif

// Where something stands in front of this fragment, the copy does not hold what lies behind it, so
// the fragment looks straight ahead instead.
vec4 oit_sceneColor(vec2 uv) {
    uv = clamp(uv, vec2(oit_sceneBounds.left, oit_sceneBounds.bottom),
               vec2(oit_sceneBounds.right, oit_sceneBounds.top));
    vec2 size = vec2(textureSize(oit_scene, 0));
    bool isHidden = oit_solidDistanceAt(uv * size) < oit_roughDistance();
#ifdef OIT_CLIP
    isHidden = isHidden || oit_isDrawnAt(uv * size);
#endif
    return textureLod(oit_scene, isHidden ? gl_FragCoord.xy / size : uv, 0.0);
}
#endif
