#ifndef OITC_JSON_TEXT_H
#define OITC_JSON_TEXT_H

#include <cJSON.h>

typedef enum JsonLayout { JSON_INDENTED, JSON_ONE_LINE } JsonLayout;

/* Prints the tree, and deletes it. Free the text with cJSON_free; it is NULL if memory ran out. */
char *json_into_text(cJSON *json, JsonLayout layout);

/* Appends an empty object to an array, and returns it. */
cJSON *json_add_object(cJSON *list);

#endif
