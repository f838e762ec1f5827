/* Pictures in which each pixel has a stack of layers of its own, so that one frame tries many. */
#ifndef TEST_STACKS_H
#define TEST_STACKS_H

#include "fixture.h"

enum { STACKS_SIDE = 32, STACKS = STACKS_SIDE * STACKS_SIDE, MOST_STACKED = 8 };

typedef struct StackedLayer {
    float distance;
    float tint[4];
    int order; /* at equal distance, the higher lies in front */
} StackedLayer;

typedef struct Stack {
    int count;
    StackedLayer layers[MOST_STACKED]; /* from near to far */
} Stack;

/* A rig of STACKS_SIDE pixels each way, with a grey background. */
Rig *open_stacks_rig(void);

/* Puts a layer of a random colour and alpha behind the others. */
StackedLayer *stack_up(Stack *stack, Random *random, float distance);

/* Gives each of STACKS stacks some layers in clusters within clusters. Each level is 3 to 50 times
 * narrower than the one around it, and no two layers are closer than 0.003% of their distance. */
void fill_with_clusters(Stack *stacks, Random *random, int least_layers, int most_layers);

/* In 8-bit sRGB steps: what was drawn, less what blending the layers in order gives. */
typedef struct StackError {
    double channels[3];
} StackError;

/* Draws STACKS stacks with `sliced`, and gives the error of each. */
const StackError *stack_errors(Rig *rig, const Stack *stacks);

/* The greatest channel of `error`, less `base` if that is given. */
double steps_off(const StackError *error, const StackError *base);

/* How many of STACKS errors are more than `steps` off. `bases` may be NULL. */
int count_over(const StackError *errors, const StackError *bases, double steps);

#endif
