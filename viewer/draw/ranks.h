/* Turns the orders that a scene states into the small numbers that the runtime wants.
 *
 * `sliced` moves a layer forward a little for each distinct order in view, and has room for only so
 * many. Yet an order matters only between objects that touch. So each order gets a rank that is one
 * above the ranks of the lower orders that it touches: a thousand labels on one pane need two. */
#ifndef VIEWER_RANKS_H
#define VIEWER_RANKS_H

#include "base/arena.h"
#include "scene/space.h"

/* The runtime tells so many apart; any higher rank shares the last. */
enum { MOST_RANKS = 128 };

typedef struct Contender {
    Box box; /* in which it could tie with another */
    int order;
    int *rank; /* is set, from 0 up; equal orders get equal ranks */
} Contender;

/* Reorders `contenders`. */
void rank_contenders(Arena *arena, Contender *contenders, int count);

#endif
