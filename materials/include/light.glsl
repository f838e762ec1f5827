// The light that every stock material stands in. Replace this file to use your engine's.
#pragma once

const vec3 key_direction = vec3(-0.4867, 0.7301, 0.4796);
const vec3 key_color = vec3(1.0, 0.95, 0.86);

#ifdef ENVIRONMENT_MAP
uniform samplerCube u_environment;

vec3 environment(vec3 direction) {
    return texture(u_environment, direction).rgb;
}
#else
// An upright lamp toward `centre` on the horizon, `width` radians to each side. It is brightest
// along one edge.
float softbox(vec3 direction, vec2 centre, float width) {
    float ahead = max(dot(direction.xz, centre), 1e-4);
    float aside = direction.x * centre.y - direction.z * centre.x;
    float across = clamp(aside / (ahead * width), -1.0, 1.0);
    return exp2(2.2 * across) * (1.0 - smoothstep(0.7, 1.0, abs(across))) *
           smoothstep(-0.75, 0.1, direction.y) * (1.0 - smoothstep(0.7, 0.85, direction.y));
}

// A photographer's studio: a dim room, a warm lamp, a cool one, a backlight and one overhead.
vec3 environment(vec3 direction) {
    float height = smoothstep(-0.4, 0.7, direction.y);
    vec3 room = mix(vec3(0.1, 0.11, 0.13), vec3(0.5, 0.6, 0.75), height);
    return room + 8.0 * key_color * softbox(direction, vec2(-0.9, 0.436), 0.3) +
           vec3(3.0, 4.5, 7.0) * softbox(direction, vec2(0.94, -0.341), 0.2) +
           vec3(1.6, 2.2, 2.7) * softbox(direction, vec2(-0.6, -0.8), 0.05) +
           3.0 * smoothstep(0.84, 1.0, direction.y);
}
#endif

// What a white matte surface gives back.
vec3 diffuse_light(vec3 normal) {
    vec3 ambient = mix(vec3(0.14, 0.13, 0.13), vec3(0.36, 0.41, 0.5), 0.5 + 0.5 * normal.y);
    return ambient + 0.85 * key_color * max(dot(normal, key_direction), 0.0);
}

// Schlick's Fresnel term: the share that is reflected, from `head_on` up to 1 at the rim.
float fresnel(float cosine, float head_on) {
    float rim = clamp(1.0 - cosine, 0.0, 1.0);
    return head_on + (1.0 - head_on) * rim * rim * rim * rim * rim;
}

// What a coloured sheet passes, if it passes `tint` head on. A slanting ray has farther to go in
// the sheet, whose refractive index is 1.5.
vec3 through_sheet(vec3 tint, float cosine) {
    return pow(max(tint, 1e-6), vec3(inversesqrt(1.0 - (1.0 - cosine * cosine) / 2.25)));
}
