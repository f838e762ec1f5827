// Changes what three.js's `transmission` code looks at.
import { ShaderChunk } from "three";
import { DEEPER_PICTURES } from "../plan/sight.js";

const LOOK = /\btextureBicubic\(\s*transmissionSamplerMap\b([^)]*)\)/;
const LOOKER = /\bvec4\s+getTransmissionSample\b/;

/** plan/sight.js says why. A texel of oit_owners has the draws of the nearest four faces, and 1 for none. */
const SIGHT = /* glsl */ `
uniform highp sampler2D oit_owners, ${DEEPER_PICTURES.join(", ")};
uniform highp float oit_owner;
uniform int oit_face;

// How deep this draw lies at a pixel, or the last face before it if it is not there.
int oit_depthAmong(highp vec4 owners) {
    bvec4 isOwn = lessThan(abs(owners - oit_owner), vec4(0.5 / 255.0));
    int nearer = int(dot(vec4(greaterThan(owners, vec4(oit_owner))), vec4(lessThan(owners, vec4(1.0)))));
    return isOwn.x ? 0 : isOwn.y ? 1 : isOwn.z ? 2 : isOwn.w ? 3 : max(nearer - 1, 0);
}

// Places all over the blur vote for a picture, but for those where all the pictures are alike.
vec4 oit_look(vec2 uv, float lod) {
    const int places = 24;
    const float goldenAngle = 2.4, reachInTexels = 2.4, falloff = 6.75;
    int usual = oit_face > 0 ? oit_depthAmong(texelFetch(oit_owners, ivec2(gl_FragCoord.xy), 0)) : 0;
    vec2 reach = reachInTexels * exp2(lod) / vec2(textureSize(oit_owners, 0));
    vec4 votes = vec4(0.0);
    for (int place = 0; place < places; place++) {
        float outward = float(place) / float(places - 1), angle = goldenAngle * float(place);
        highp vec4 owners = textureLod(oit_owners, uv + sqrt(outward) * reach * vec2(cos(angle), sin(angle)), 0.0);
        float weight = owners[oit_face + 1] < 1.0 ? exp(-falloff * outward) : 0.0;
        votes += weight * vec4(equal(ivec4(max(oit_depthAmong(owners) - usual, 0)), ivec4(0, 1, 2, 3)));
    }
    float total = dot(votes, vec4(1.0));
    votes = total > 0.0 ? votes / total : vec4(1.0, 0.0, 0.0, 0.0);
    vec4 seen = vec4(0.0);
    ${["transmissionSamplerMap", ...DEEPER_PICTURES].map((picture, index) =>
        `if (votes[${index}] > 0.0) seen += votes[${index}] * textureBicubic(${picture}, uv, lod);`).join("\n")}
    return seen;
}
`;

/**
 * @param {string} fragment
 * @param {string} switches
 * @returns {string} The same, unless those are for glass with sight or for glass that is too deep to bend.
 */
export function redirectLooks(fragment, switches) {
    const expanded = fragment.replace("#include <transmission_pars_fragment>", ShaderChunk.transmission_pars_fragment);
    // The templates' scene is black and then white.
    if (switches.includes("OIT_SEPARATOR"))
        return expanded.replace(LOOK, "oit_sceneColor(vec2(0))");
    if (switches.includes("OIT_SIGHTED") && LOOKER.test(expanded))
        return expanded.replace(LOOK, (_, rest) => `oit_look(${rest.replace(",", "")})`).replace(LOOKER, (start) => SIGHT + start);
    return fragment;
}
