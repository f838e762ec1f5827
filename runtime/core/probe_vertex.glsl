#if __VERSION__ == 100
attribute vec2 oit_corner;
#else
in vec2 oit_corner;
#endif
uniform float depth, side;

void oit_main() {
    const float firstCentre = -0.75;
    float x = side == 0.0 ? oit_corner.x : firstCentre + side * (oit_corner.x + 1.0);
    gl_Position = vec4(x, oit_corner.y, depth, 1.0);
}
