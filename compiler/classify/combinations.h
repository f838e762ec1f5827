/* A material is known by its class with no options, which can hide that some options cost more. */
#ifndef OITC_COMBINATIONS_H
#define OITC_COMBINATIONS_H

#include "classify/classify.h"

/* Where combinations of options differ in class from the first, says so at the end of the first
 * one's main reason, and adds the reasons for each of them. */
void note_other_classes(Arena *arena, const Material *material, Classification *classifications);

#endif
