// What a fragment leaves besides its first colour: further outputs, and stores to buffers and images.
//
// OIT_FURTHER_OUTPUTS(EACH) gives each further output to EACH: its location, its type, the plain
// variable that the user's code writes, a name for the real output, and its value as a colour.
#if defined(OIT_FURTHER_OUTPUTS) || defined(OIT_HAS_EFFECTS)
// Encoders take one colour. A frame runs once more for each further attachment, whose colour then
// stands in for the first, except where the solid pass has written it.
vec4 oit_colorInRole(vec4 first, vec4 further, int attachment) {
    if (int(oit_role.attachment) != attachment)
        return first;
#ifdef OIT_CUTOFF
    if (oit_role.solid > 0.0 && first.a >= min(oit_role.solid + oit_overlap, 1.0))
        discard;
#endif
    return further;
}

#if defined(OIT_PLAIN) || defined(OIT_SOLID)
#define OIT_EFFECTS (oit_role.silent == 0.0)
#define OIT_DECLARE(AT, KIND, OWN, REAL, COLOR) layout(location = AT) out highp KIND REAL;
#define OIT_PASS_ON(AT, KIND, OWN, REAL, COLOR) REAL = OWN; OIT_OUTPUT = oit_colorInRole(OIT_OUTPUT, COLOR, AT);
#else
// A constant, so that the driver drops the stores and keeps its early depth test.
#define OIT_EFFECTS false
#define OIT_DECLARE(AT, KIND, OWN, REAL, COLOR)
#define OIT_PASS_ON(AT, KIND, OWN, REAL, COLOR) OIT_OUTPUT = oit_colorInRole(OIT_OUTPUT, COLOR, AT);
#endif
#endif

// An early test would write depth where we discard, and would ignore the depth that we write.
#if defined(OIT_PLAIN) || defined(OIT_SOLID) && !defined(OIT_CUTOFF)
#define OIT_EARLY_TESTS
#endif
