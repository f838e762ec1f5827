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

void oit_finishVertex() {
#if __VERSION__ > 100
    oit_placeVertex(oit_point.zero_to_one > 0.0 ? gl_Position.z : 0.5 * (gl_Position.z + gl_Position.w), gl_Position.w);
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
