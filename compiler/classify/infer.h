/* The class of one combination of options, from its header and from evidence. */
#ifndef OITC_INFER_H
#define OITC_INFER_H

#include "classify/classify.h"
#include "classify/texels/image.h"

/* A diagnostic that waits until no rule can outdate it. */
typedef struct Remark {
    oitc_severity severity;
    Place place;
    const char *message;
} Remark;

typedef struct Inference {
    Classification verdict;
    oit_class inferred; /* were it not for `class` */
    float alpha_low, alpha_high;
    ARRAY(Remark) remarks;
} Inference;

/* `class_origin` says who set the material's class, if it has one. False after reporting why. */
bool infer(Images *images, const Material *material, const Program *program,
           const char *class_origin, Inference *inference);

/* From `blending` alone: whatever is blended is `prepass`, which judges each fragment as it is
 * drawn. As `oit`, its solid parts would not hide a `direct` material behind them. */
Classification class_as_declared(Arena *arena, const Material *material);

#endif
