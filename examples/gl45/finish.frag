#version 450 core
// Motion blur, bloom and tone mapping.
layout(binding = 0) uniform sampler2D color;
layout(binding = 1) uniform sampler2D velocity;
layout(binding = 2) uniform sampler2D glow;
in vec2 uv;
out vec4 picture;

void main() {
    const int taps = 32;
    vec2 motion = texture(velocity, uv).xy, reach = 14.0 / vec2(textureSize(glow, 0));
    vec3 light = vec3(0.0);
    for (int i = 0; i < taps; i++) {
        float along = (i + 0.5) / taps;
        light += texture(color, uv - along * motion).rgb;
        light += texture(glow, uv + reach * sqrt(along) * vec2(cos(2.4 * i), sin(2.4 * i))).rgb;
    }
    picture = vec4(pow(1.0 - exp(-0.6 * light / taps), vec3(1.0 / 2.2)), 1.0);
}
