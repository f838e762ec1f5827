/* Writes oit.json for the techniques that it is linked with. */
#include "emit/technique_json.h"
#include "variants/technique_set.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    FILE *file = count == 2 ? fopen(arguments[1], "w") : NULL;
    if (!file)
        return 1;
    cJSON *json = oitc_techniques_json(whole_technique_set(0));
    char *text = cJSON_Print(json);
    bool written = fputs(text, file) >= 0;
    cJSON_free(text);
    cJSON_Delete(json);
    return fclose(file) != 0 || !written;
}
