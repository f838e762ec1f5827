// Looking through glass, for a separator.
#pragma once

uniform vec2 u_resolution;

// How far a point of the picture moves, in uv, when its place in the world moves by `path`.
vec2 shiftInPicture(mat4 worldToClip, vec3 position, vec3 path) {
    vec4 from = worldToClip * vec4(position, 1.0), to = worldToClip * vec4(position + path, 1.0);
    vec2 here = from.xy / from.w;
    // The viewport need not fill the framebuffer.
    vec2 pixelSize = vec2(dFdx(here.x), dFdy(here.y));
    return (to.xy / max(to.w, 0.1 * from.w) - here) / (pixelSize * u_resolution);
}

// The mean of a disc of the scene. Its radius is a share of the picture's height.
vec4 blurredScene(vec2 uv, float radius) {
    const int mostTaps = 48;
    const float goldenAngle = 2.399963;
    int taps = int(min(1.0 + 3.0 * radius * u_resolution.y, float(mostTaps)));
    vec2 reach = taps > 1 ? radius * vec2(u_resolution.y / u_resolution.x, 1.0) : vec2(0.0);
    // Each pixel turns the spiral of taps, which leaves a fine grain in place of ghosts.
    float turn = 6.2832 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        float angle = turn + goldenAngle * float(i), share = sqrt((float(i) + 0.5) / float(taps));
        sum += oit_sceneColor(uv + reach * share * vec2(cos(angle), sin(angle)));
    }
    return sum / float(taps);
}

// The premultiplied colour of glass that passes this share of the scene, shifted and blurred.
vec4 seenThroughGlass(vec3 passing, vec2 shift, float roughness, float ior) {
    // Without the framebuffer's size there is no looking aside, so the glass is a plain layer.
    if (u_resolution.y <= 0.0)
        return vec4(0.0, 0.0, 0.0, 1.0 - (passing.r + passing.g + passing.b) / 3.0);
    vec2 uv = gl_FragCoord.xy / u_resolution;
    vec4 bent = blurredScene(uv + shift, 0.2 * roughness * roughness * min(2.0 * (ior - 1.0), 1.0));
    if (oit_seeThrough() == 0.0)
        return vec4(passing * bent.rgb, 1.0);
    // A gap in a see-through canvas is taken to show a white page. It stays as open as one alpha
    // allows, and the colour makes up the rest.
    vec4 straight = oit_sceneColor(uv);
    vec3 wanted = passing * (bent.rgb + 1.0 - bent.a), below = straight.rgb + 1.0 - straight.a;
    vec3 room = min(wanted / max(below, 1e-4), passing * (1.0 - bent.a) / max(1.0 - straight.a, 1e-4));
    float open = clamp(min(room.r, min(room.g, room.b)), 0.0, 1.0);
    return vec4(wanted - open * below, 1.0 - open);
}
