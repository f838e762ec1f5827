// The user's code must not notice half resolution.
#ifdef OIT_MAY_BE_HALVED
#define gl_FragCoord vec4(oit_hostPixel(), gl_FragCoord.zw)
#endif
