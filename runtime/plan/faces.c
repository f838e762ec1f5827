/* Remembers how many refracting faces lie behind one another.
 *
 * Only the GPU knows that, and asking would stall it. So each frame leaves questions, and follows
 * the answers to earlier ones. */
#include "plan/plan.h"

OIT_INTERNAL int oit_expected_faces(const oit_face_history *history)
{
    int depth = 1;
    while (depth <= OIT_MOST_FACES && history->misses[depth - 1] <= 0)
        depth++;
    return depth;
}

/* A face is expected for a while after it was last found, since one context may draw several views
 * by turns. */
OIT_INTERNAL void oit_note_face(oit_face_history *history, int face, bool found)
{
    int *misses = &history->misses[face - 2];
    if (found)
        *misses = 1 - (int)oit_tuning.face_patience;
    else if (*misses <= 0)
        ++*misses;
}
