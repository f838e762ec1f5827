// Every pass must put a fragment at the very same depth.
invariant gl_Position;
uniform highp vec4 oit_point;
#if __VERSION__ > 100
out highp float oit_vertexDepth;
#endif
