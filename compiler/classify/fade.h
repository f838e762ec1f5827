/* A model's material has one option, FADE, with which the parameter `fade` scales it from 1 to 0.
 * At 1 it must look as it does without the option, whatever rules have made of it. */
#ifndef OITC_FADE_H
#define OITC_FADE_H

#include "classify/classify.h"

/* Sets the second of `classifications` from the first, and adds the parameters. */
void classify_fading(Arena *arena, Material *material, const Program *programs,
                     Classification *classifications);

#endif
