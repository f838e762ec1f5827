/* Occlusion queries that are never waited for. */
#include "gl/gl.h"

/* GL runs one occlusion query at a time, of whatever kind. */
static bool host_is_asking(const oit_gl *gl)
{
    const unsigned kinds[] = {GL_ANY_SAMPLES_PASSED, gl->device.desktop
                                                         ? GL_SAMPLES_PASSED
                                                         : GL_ANY_SAMPLES_PASSED_CONSERVATIVE};
    int active[2] = {0};
    for (int i = 0; i < OIT_LENGTH(kinds); i++)
        gl->GetQueryiv(kinds[i], GL_CURRENT_QUERY, &active[i]);
    return active[0] || active[1];
}

OIT_INTERNAL void oit_ask_by_triangle(oit_gl *gl, int subject)
{
    oit_questions *questions = &gl->questions;
    if (questions->asked - questions->answered == OIT_OPEN_QUESTIONS || host_is_asking(gl))
        return;
    if (!questions->queries[0])
        gl->GenQueries(OIT_OPEN_QUESTIONS, questions->queries);
    unsigned place = questions->asked++ % OIT_OPEN_QUESTIONS;
    questions->subjects[place] = (unsigned char)subject;
    gl->BeginQuery(GL_ANY_SAMPLES_PASSED, questions->queries[place]);
    oit_draw_triangle(gl);
    gl->EndQuery(GL_ANY_SAMPLES_PASSED);
}

OIT_INTERNAL int oit_take_answer(oit_gl *gl, bool *drew)
{
    oit_questions *questions = &gl->questions;
    unsigned place = questions->answered % OIT_OPEN_QUESTIONS, ready = 0, result = 0;
    if (questions->answered != questions->asked)
        gl->GetQueryObjectuiv(questions->queries[place], GL_QUERY_RESULT_AVAILABLE, &ready);
    if (!ready)
        return 0;
    gl->GetQueryObjectuiv(questions->queries[place], GL_QUERY_RESULT, &result);
    *drew = result;
    questions->answered++;
    return questions->subjects[place];
}
