/* What the frames of the benchmark draw. */
#ifndef FRAME_WORKLOADS_H
#define FRAME_WORKLOADS_H

#include "fixture.h"

typedef struct Workload Workload;

/* A rig, and what its frames draw. */
typedef struct Stage {
    Rig *rig;
    Thing *things;
    int count;
} Stage;

struct Workload {
    const char *label;
    void (*fill)(Stage *stage, const Workload *work);
    const char *shader;
    const char *front_shader; /* of the nearest sheet, if it is another */
    int height;               /* 360 by default; the view is 16 to 9 */
    int samples;
    bool tiled; /* each sheet is 16 x 16 draws */
    bool small; /* the sheets cover a sixteenth of the view */
};

/* Ends with no label. */
extern const Workload workloads[];

/* Its programs have all run once, so that no frame times their compilation. */
Stage open_stage(const Workload *work);

/* In seconds. Gives up if the frame ran another technique. */
double time_frame(const Stage *stage, oit_technique technique);

#endif
