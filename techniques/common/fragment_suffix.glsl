// All else comes before the user's code, out of reach of its macros and of names that hide built-ins.
// That code leaves its colour in OIT_OUTPUT. Where it can, that is a plain variable and OIT_TARGET
// the real output: some drivers keep every store to an output, and with it all the lighting, in
// passes that read alpha alone.
#undef main
#ifndef OIT_TARGET
#define OIT_TARGET OIT_OUTPUT
#endif
#ifdef OIT_FURTHER_OUTPUTS
OIT_FURTHER_OUTPUTS(OIT_DECLARE)
#endif
#ifdef OIT_THROUGH
#define OIT_OUTPUTS OIT_OUTPUT, OIT_THROUGH
#else
#define OIT_OUTPUTS OIT_OUTPUT, OIT_OUTPUT
#endif

void oit_runMain() {
    OIT_OUTPUT = vec4(0.0);
    oit_main();
#ifdef OIT_FIRST_COLOR
    OIT_OUTPUT = OIT_FIRST_COLOR; // from an adopted output that is no vec4
#endif
#ifdef OIT_FURTHER_OUTPUTS
    OIT_FURTHER_OUTPUTS(OIT_PASS_ON)
#endif
#ifdef OIT_COLORED
    oit_readColors(OIT_OUTPUTS);
#endif
}

void main() {
    oit_before();
    oit_runMain();
#ifdef OIT_FAR_FACE
    oit_turnSceneWhite();
    oit_runMain();
    oit_compareScenes();
#endif
    oit_after();
    OIT_TARGET = oit_encode(OIT_OUTPUT);
#ifdef OIT_SUBTRACTS
    OIT_TARGET.rgb *= 1.0 - 2.0 * oit_alpha.negated;
#endif
}
