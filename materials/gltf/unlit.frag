#version 300 es
// KHR_materials_unlit
#include "base_color.glsl"

void main() {
    color = baseColor();
}
