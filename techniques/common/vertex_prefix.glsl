// Every pass must put a fragment at the very same depth.
invariant gl_Position;
#ifdef OIT_WRITES_POINT_SIZE
uniform highp vec4 oit_point;
#endif
