// A layer that passes each channel by its own share: result = light + through * behind.
//
// Channels do not mix, so each is an ordinary problem of light and cover. With such a layer in view,
// a technique runs once for each channel, and only that channel of the host is written.
//
// A blend state says what the light and `through` are, as OIT_LIGHT and OIT_PASSES. A separator that
// is too deep to refract is such a layer too: over a black scene it gives its light, and over a
// white one its light plus `through`.
#if defined(OIT_SEPARATOR) && !defined(OIT_FACE) && !defined(OIT_PLAIN)
#define OIT_FAR_FACE
#endif

#if defined(OIT_PASSES) || defined(OIT_FAR_FACE)
#define OIT_COLORED
vec3 oit_ownLight, oit_ownThrough;

void oit_readColors(vec4 first, vec4 second) {
    first = oit_blendable(first);
#if defined(OIT_PASSES)
    second = oit_blendable(second);
    oit_ownLight = OIT_LIGHT(first, second);
    oit_ownThrough = max(OIT_PASSES(first, second), 0.0);
#elif defined(OIT_PREMULTIPLIED)
    oit_ownLight = first.rgb;
    oit_ownThrough = vec3(1.0 - first.a);
#else
    oit_ownLight = first.rgb * first.a;
    oit_ownThrough = vec3(1.0 - first.a);
#endif
}

float oit_leastOf(vec3 shares) {
    return min(shares.r, min(shares.g, shares.b));
}

// values.h says what oit_round.channel stands for. Unless the technique orders what passes beyond
// 1, the `cover` encoder has applied that.
float oit_ownCover() {
    vec3 through = min(oit_ownThrough, 1.0 + oit_round.most_gain);
    float channel = oit_round.channel;
    return 1.0 - (channel == 0.0 ? (through.r + through.g + through.b) / 3.0
                : channel == 1.0 ? through.r
                : channel == 2.0 ? through.g
                : channel == 3.0 ? through.b
                : oit_leastOf(min(through, 1.0 / max(through, 1.0))));
}
#endif

#ifdef OIT_FAR_FACE
float oit_sceneLevel = 0.0;
vec3 oit_lightOverBlack;

vec4 oit_sceneColor(vec2 uv) {
    return vec4(vec3(oit_sceneLevel), 1.0);
}

void oit_turnSceneWhite() {
    oit_lightOverBlack = oit_ownLight;
    oit_sceneLevel = 1.0;
}

void oit_compareScenes() {
    oit_ownThrough = max(oit_ownThrough + oit_ownLight - oit_lightOverBlack, 0.0);
    oit_ownLight = oit_lightOverBlack;
}
#endif

// rgb: the light that the fragment adds. a: its cover.
vec4 oit_layerOf(vec4 color) {
#if defined(OIT_COLORED)
    vec4 layer = vec4(oit_ownLight, oit_ownCover());
#else
    vec4 layer = oit_blendable(color);
    layer.rgb *= OIT_HOLDS_LIGHT ? 1.0 : layer.a;
#endif
#ifdef OIT_ADDITIVE
    return vec4(layer.rgb, 0.0);
#else
    bool drawn = oit_alpha.solid > 0.0 && layer.a >= min(oit_alpha.solid + oit_overlap, 1.0);
    // An empty layer changes no target, and unlike `discard` keeps the early depth test.
    return drawn ? vec4(0.0) : layer;
#endif
}
