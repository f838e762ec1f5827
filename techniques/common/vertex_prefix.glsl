// Comes before each stage ahead of the rasteriser. All but the last of them have OIT_NOT_LAST.
#ifndef OIT_TESS_CONTROL
// Every pass must put a fragment at the very same depth.
invariant gl_Position;
#endif

#ifdef OIT_HAS_EFFECTS
uniform highp vec4 oit_role;
#define OIT_EFFECTS (oit_role.silent == 0.0)
#endif

#ifndef OIT_NOT_LAST
uniform highp vec4 oit_point;
#if __VERSION__ > 100
out highp float oit_vertexDepth;
#endif

void oit_finishVertex() {
#if __VERSION__ > 100
    oit_vertexDepth = gl_Position.z / gl_Position.w;
    oit_vertexDepth = oit_point.zero_to_one > 0.0 ? oit_vertexDepth : 0.5 * oit_vertexDepth + 0.5;
#endif
#ifdef OIT_WRITES_POINT_SIZE
    gl_PointSize /= 1.0 + oit_point.shrink;
#endif
}
#endif

#ifdef OIT_GEOMETRY
void oit_emitVertex() {
    oit_finishVertex();
    EmitVertex();
}
#define EmitVertex oit_emitVertex
#define EmitStreamVertex(S) oit_finishVertex(), EmitStreamVertex(S)
#endif
