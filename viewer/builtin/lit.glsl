// For a mesh that comes with no material, or with one that is not glTF's.
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;
uniform vec4 tint;
uniform sampler2D base;
uniform sampler2D opacityMap;
uniform vec4 opacityChannels; // the weight of each in the opacity
out vec4 colour;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    float light = 0.35 + 0.15 * normal.y + 0.65 * max(dot(normal, vec3(-0.42, 0.72, 0.55)), 0.0);
    // Points and lines often have no normal, and are then unlit.
    light = dot(v_normal, v_normal) > 0.0 ? light : 1.0;
    colour = texture(base, v_uv) * tint * v_color * vec4(vec3(light), 1.0);
    colour.a *= dot(texture(opacityMap, v_uv), opacityChannels);
}
