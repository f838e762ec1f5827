// A tessellation control stage keeps its own main, since barrier() may stand nowhere else.
#ifndef OIT_TESS_CONTROL
#undef main
void main() {
    oit_main();
#if !defined(OIT_NOT_LAST) && !defined(OIT_GEOMETRY)
    oit_finishVertex();
#endif
}
#endif
