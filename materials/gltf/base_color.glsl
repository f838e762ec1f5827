// What both fragment shaders start with. For each texture that a material has, oitc defines
// NAME_UV as its coordinates, with any KHR_texture_transform written in.
precision highp float;

#define VARYING in
#include "varyings.glsl"

uniform vec4 baseColorFactor;
#ifdef BASE_COLOR_UV
uniform sampler2D baseColorTexture;
#endif

layout(location = 0) out vec4 color;

vec4 baseColor() {
    vec4 base = baseColorFactor;
#ifdef BASE_COLOR_UV
    base *= texture(baseColorTexture, BASE_COLOR_UV);
#endif
#ifdef VERTEX_COLOR
    base.rgb *= v_color.rgb;
#endif
#ifdef VERTEX_ALPHA
    base.a *= v_color.a;
#endif
    return base;
}
