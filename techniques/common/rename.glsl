// Adopted text keeps its `void main() {`, for the engine's own hooks.
#ifdef OIT_ADOPTED
#define main oit_main
#endif
