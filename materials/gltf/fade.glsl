// With the option FADE, this follows a compiled fragment shader whose main is now oitc_unfaded.
// No target translates it, so it keeps to what they all have.
uniform float fade;
// A faded material is blended, so the shader must do the work of a solid class itself. This is
// where a cutout cuts, 0 for an opaque material, and negative for one that was blended already.
uniform float fadeCutoff;

#undef oit_main
void oit_main() {
    oitc_unfaded();
    if (fadeCutoff >= 0.0)
        OIT_OUTPUT.a = step(fadeCutoff, max(OIT_OUTPUT.a, 0.0));
#ifdef OIT_PREMULTIPLIED
    OIT_OUTPUT.rgb *= fade;
#endif
#ifdef OIT_THROUGH
    OIT_THROUGH.rgb = mix(vec3(1.0), OIT_THROUGH.rgb, fade);
#endif
    OIT_OUTPUT.a *= fade;
}
