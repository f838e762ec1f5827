// The vertex shader of a material that has none. WRITES_name is defined, as its interpolation, for
// each varying that the fragment shader declares. It uses nothing that ES 1.00 cannot express.
uniform mat4 u_model;
uniform mat4 u_view;
uniform mat4 u_projection;

layout(location = 0) in vec3 a_position;
#ifdef WRITES_v_position
WRITES_v_position out vec3 v_position;
#endif
#ifdef WRITES_v_normal
layout(location = 1) in vec3 a_normal;
WRITES_v_normal out vec3 v_normal;
#endif
#ifdef WRITES_v_uv
layout(location = 2) in vec2 a_uv;
WRITES_v_uv out vec2 v_uv;
#endif
#ifdef WRITES_v_color
layout(location = 3) in vec4 a_color;
WRITES_v_color out vec4 v_color;
#endif

void main() {
    vec4 world = u_model * vec4(a_position, 1.0);
    gl_Position = u_projection * (u_view * world);
    gl_PointSize = 1.0; // which GLES leaves undefined
#ifdef WRITES_v_position
    v_position = world.xyz;
#endif
#ifdef WRITES_v_normal
    // The cofactors are the inverse transpose but for a factor, whose sign a mirror flips.
    vec3 x = u_model[0].xyz, y = u_model[1].xyz, z = u_model[2].xyz;
    vec3 normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * a_normal;
    float size = max(length(normal), 1e-30);
    v_normal = normal / (dot(x, cross(y, z)) < 0.0 ? -size : size);
#endif
#ifdef WRITES_v_uv
    v_uv = a_uv;
#endif
#ifdef WRITES_v_color
    v_color = a_color;
#endif
}
