#version 450 core
layout(location = 0) in Surface {
    flat vec4 tint, glow;
    vec4 now, before;
} surface;

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 velocity; // in uv, since the last frame
layout(location = 2) out vec4 glow;

void main() {
    color = surface.tint;
    velocity = 0.5 * (surface.now.xy / surface.now.w - surface.before.xy / surface.before.w);
    glow = surface.glow;
}
