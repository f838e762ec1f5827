#if __VERSION__ == 100
attribute vec2 oit_corner;
uniform vec4 oit_viewport;
varying vec2 oit_uv;
#else
in vec2 oit_corner;
#endif

void main() {
    gl_Position = vec4(oit_corner, 0.0, 1.0);
#if __VERSION__ == 100
    oit_uv = (0.5 + 0.5 * oit_corner) * (1.0 + vec2(oit_viewport.extra_width, oit_viewport.extra_height)) +
             vec2(oit_viewport.left, oit_viewport.bottom);
#endif
}
