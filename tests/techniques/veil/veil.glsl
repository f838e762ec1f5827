#ifdef OIT_VEIL
vec4 oit_encode(vec4 color) {
    return vec4(oit_thicknessOf(oit_layerOf(color).a));
}
#endif
