#undef main
void main() {
    oit_main();
#ifdef OIT_WRITES_POINT_SIZE
    gl_PointSize /= 1.0 + oit_point.shrink;
#endif
}
