/* What a shader and its textures, taken together, show of a material's alpha. */
#ifndef OITC_EVIDENCE_H
#define OITC_EVIDENCE_H

#include "classify/alpha/prover.h"
#include "classify/texels/texels.h"

/* A texture whose alpha decides the output's alpha, or a discard. */
typedef struct Witness {
    NodeId sampler;
    const Parameter *parameter;
    Texels texels;
    unsigned kinds; /* OIT_TEXELS_ bits; 0 if unknown */
    bool gives_alpha;
    Assumption assumption;
} Witness;

/* It lives in the session's scratch arena, and must not be moved. */
typedef struct Evidence {
    const Material *material;
    const Program *program;
    Module module;
    Trace trace;
    Prover prover;
    ARRAY(Witness) witnesses;
    bool dynamic; /* a witness is */
} Evidence;

/* False after reporting why. */
bool gather_evidence(Evidence *evidence, Images *images, const Material *material,
                     const Program *program);

/* So far it takes glslang's word for constant expressions and for the order of evaluation. This
 * makes it hold for any driver, and says whether it had to be gathered again. That can cost a
 * second compile, so it is kept for conclusions that would change the picture if they were wrong.
 */
bool allow_for_other_drivers(Evidence *evidence, Images *images, bool *revised);

/* Says what the dynamic textures hold. It is OIT_TEXELS_ANY at first. */
void assume_dynamic_texels(Evidence *evidence, unsigned kinds);

/* `crisp` leaves out what filtering puts between the texels of a texture with only holes and
 * solids. */
Outcome weigh_evidence(Evidence *evidence, bool crisp);

/* The least alpha that still counts as a solid texel's once a device has rounded it. */
float least_solid_alpha(const Material *material);

/* The least alpha byte of a texture from which a fragment may be drawn; 256 if there is none. */
int least_drawn_texel(Evidence *evidence, Witness *witness, float cutoff);

#endif
