#if __VERSION__ == 100
attribute vec2 oit_corner;
#else
in vec2 oit_corner;
#endif
uniform float depth;

void oit_main() {
    gl_Position = vec4(oit_corner, depth, 1.0);
}
