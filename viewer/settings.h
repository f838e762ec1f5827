/* The command line. */
#ifndef VIEWER_SETTINGS_H
#define VIEWER_SETTINGS_H

#include "draw/target.h"
#include "oitc.h"

#include <stdint.h>

typedef struct Settings {
    oitc_desc compile; /* its path is the file to show */
    const char *output;
    oit_technique technique;
    TargetFormat format;
    int width, height; /* 0: the scene's */
    int frames;        /* to time */
    int samples;       /* 0: the default, which differs for the window */
    int supersample;
    bool shuffle;
    uint64_t seed;
    bool has_time;
    float time;
    bool verify;
    int orders;
    double limit;
    bool half_float_keys, tone_map;
} Settings;

/* Exits after --help, --version or bad usage. */
Settings settings_parse(Arena *arena, int count, char **arguments);

#endif
