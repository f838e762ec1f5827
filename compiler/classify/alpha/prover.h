/* Finds what a traced shader's alpha can be, given what its textures hold. Where ranges alone
 * cannot tell, it tries the cases of a texel or a comparison one by one. */
#ifndef OITC_PROVER_H
#define OITC_PROVER_H

#include "classify/alpha/trace.h"

/* Rounding moves a 0 or a 1 by less than this. */
#define ALPHA_TOLERANCE 1e-6f

/* How the result uses a node. */
enum { USED_BY_ALPHA = 1, USED_BY_DISCARD = 2, USED_OTHERWISE = 4 };

/* What a lookup may give. All zero: anything. */
typedef struct TexelBounds {
    Range alpha;
    bool black_holes; /* where alpha is 0, so is the colour */
} TexelBounds;

/* What to assume of a texture. */
typedef struct Assumption {
    TexelBounds sampled; /* through its filter, or from any mip level */
    TexelBounds fetched; /* by texelFetch from level 0 */
} Assumption;

/* The kinds of fragment that may be drawn. Once `partial` is found, the search ends. */
typedef struct Outcome {
    bool hole, partial, solid;
    bool glow; /* premultiplied: alpha is 0, and the colour may not be */
    bool discarded;
    bool reaches_solid; /* by its bounds, so it is known even where the search ended early */
    float low, high;    /* of alpha, clamped to 0..1 */
} Outcome;

typedef struct Prover {
    const Trace *trace;
    bool premultiplied;
    ARRAY(NodeId) slice; /* the nodes that matter, rising */
    /* By node. */
    unsigned char *uses;
    const Assumption **assumptions; /* for a sampler; the caller sets these */
    Range *ranges;
    const Range **limits;
    bool *live;
    /* Of the search under way. */
    Outcome outcome;
    float solid;
    long steps, step_limit;
} Prover;

/* `steps` bounds each search. */
void prover_start(Prover *prover, const Trace *trace, bool premultiplied, long steps);

/* An alpha of `solid` or more counts as solid. */
Outcome prove(Prover *prover, float solid);

/* Whether a fragment may be kept with an alpha of `cutoff` or more. It tries no cases. */
bool may_pass(Prover *prover, float cutoff);

#endif
