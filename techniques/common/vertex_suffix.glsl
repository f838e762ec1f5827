#undef main
void main() {
    oit_main();
#if __VERSION__ > 100
    oit_vertexDepth = gl_Position.z / gl_Position.w;
    oit_vertexDepth = oit_point.zero_to_one > 0.0 ? oit_vertexDepth : 0.5 * oit_vertexDepth + 0.5;
#endif
#ifdef OIT_WRITES_POINT_SIZE
    gl_PointSize /= 1.0 + oit_point.shrink;
#endif
}
