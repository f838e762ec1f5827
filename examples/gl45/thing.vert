#version 450 core
layout(std140, binding = 0) uniform Frame {
    mat4 projection;
    float seconds;
};

struct Thing {
    vec4 tint, glow;
    vec2 size;
    float angle, turnRate;
};

layout(std430, binding = 1) readonly buffer Things {
    Thing things[];
};

layout(location = 0) out Surface {
    flat vec4 tint, glow;
    vec4 now, before;
} surface;

vec4 placeAt(Thing thing, vec2 corner, float time) {
    float angle = thing.angle + thing.turnRate * time;
    return projection * vec4(corner.x * cos(angle), corner.y, -corner.x * sin(angle) - 4.0, 1.0);
}

// Each four vertices are one thing.
void main() {
    Thing thing = things[gl_VertexID / 4];
    vec2 corner = thing.size * (2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) - 1.0);
    surface.tint = thing.tint;
    surface.glow = thing.glow;
    surface.before = placeAt(thing, corner, seconds - 1.0 / 60.0);
    gl_Position = surface.now = placeAt(thing, corner, seconds);
}
