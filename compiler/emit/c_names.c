#include "emit/c_names.h"

#include "base/lexer.h"

#include <string.h>

static const char keywords[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue contract_assert decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int long mutable namespace new "
    "noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof static static_assert "
    "static_cast struct switch template this thread_local throw true try typedef typeid typename "
    "typeof typeof_unqual union unsigned using virtual void volatile wchar_t while xor xor_eq";

/* Also those that compilers predefine, and those of Windows. */
static const char macros_with_small_letters[] =
    "assert complex d_fileno errno far h_addr h_errno i386 linux "
    "math_errhandling near noreturn s6_addr sa_handler sa_sigaction sched_priority si_addr "
    "si_addr_lsb si_arch si_band si_call_addr si_fd si_int si_lower si_overrun si_pid si_pkey "
    "si_ptr si_status si_stime si_syscall si_timerid si_uid si_upper si_utime si_value "
    "sigev_notify_attributes sigev_notify_function small st_atime st_ctime st_mtime stderr stdin "
    "stdout unix L_ctermid L_cuserid L_tmpnam P_tmpdir";

/* The rarer ones cannot all be listed, so the header also guards a field with a capital. */
static const char macros_in_capitals[] =
    "BIG_ENDIAN BUFSIZ BYTE_ORDER CHAR_BIT CLOCKS_PER_SEC DECIMAL_DIG EACCES EAGAIN EDOM EEXIST "
    "EILSEQ EINTR EINVAL EIO ENOENT ENOMEM EOF EPERM ERANGE EXIT_FAILURE EXIT_SUCCESS FALSE "
    "FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO HUGE_VAL HUGE_VALF HUGE_VALL I INFINITY "
    "LC_ALL LC_COLLATE LC_CTYPE LC_MONETARY LC_NUMERIC LC_TIME LITTLE_ENDIAN MATH_ERREXCEPT "
    "MATH_ERRNO MAXFLOAT M_1_PI M_2_PI M_2_SQRTPI M_E M_LN10 M_LN2 M_LOG10E M_LOG2E M_PI M_PI_2 "
    "M_PI_4 M_SQRT1_2 M_SQRT2 NAN NDEBUG NULL SEEK_CUR SEEK_END SEEK_SET SIGABRT SIGFPE SIGILL "
    "SIGINT SIGSEGV SIGTERM SIG_DFL SIG_ERR SIG_IGN TIME_UTC TRUE WEOF";

/* Each has NAME_MAX, and maybe NAME_MIN and NAME_WIDTH. */
static const char limited_things[] =
    "CHAR FILENAME FOPEN INT INT16 INT32 INT64 INT8 INTMAX INTPTR LLONG LONG MB_CUR MB_LEN PATH "
    "PTRDIFF RAND SCHAR SHRT SIG_ATOMIC SIZE SSIZE TMP UCHAR UINT UINT16 UINT32 UINT64 UINT8 "
    "UINTMAX UINTPTR ULLONG ULONG USHRT WCHAR WINT";

static const char *const macro_families[] = {"FLT_*",       "DBL_*",      "LDBL_*",
                                             "INT_FAST*",   "INT_LEAST*", "UINT_FAST*",
                                             "UINT_LEAST*", "OIT_*",      "OITC_*"};

/* Those of standard C, what they and C++'s include in turn, and the usual ones of each system. */
static const char common_headers[] =
    "alloca assert complex corecrt crtdefs ctype dirent dlfcn endian errno fcntl features "
    "features-time64 fenv float getopt inttypes iso646 libintl limits locale malloc math memory "
    "pthread sal sched semaphore setjmp signal stdalign stdarg stdatomic stdbit stdbool "
    "stdc-predef stdckdint stddef stdint stdio stdlib stdnoreturn string strings syscall syslimits "
    "tgmath threads time uchar unistd vadefs wchar wctype xlocale";

static const char rare_headers[] =
    "aio aliases ar argp argz byteswap conio cpio direct elf envz err error execinfo fmtmsg "
    "fnmatch fstab fts ftw gconv glob grp gshadow iconv ifaddrs io langinfo lastlog libgen link "
    "mcheck mntent monetary mqueue ndbm netdb nl_types nss obstack paths poll printf process pty "
    "pwd regex regexp resolv search sgtty shadow share spawn stab stdio_ext sysexits syslog tar "
    "tchar termio termios ttyent ucontext ulimit utime utmp utmpx values wait windows wordexp";

static bool is_one_of(const char *word, const char *words)
{
    return token_is_one_of(&(Token){.text = word, .size = (int)strlen(word)}, words);
}

static bool is_limit(const char *identifier)
{
    const char *last = strrchr(identifier, '_');
    return last && is_one_of(last, "_MAX _MIN _WIDTH") &&
           token_is_one_of(&(Token){.text = identifier, .size = (int)(last - identifier)},
                           limited_things);
}

bool c_name_is_reserved(const char *identifier)
{
    if (strpbrk(identifier, "abcdefghijklmnopqrstuvwxyz"))
        return is_one_of(identifier, keywords) || is_one_of(identifier, macros_with_small_letters);
    for (int i = 0; i < COUNT_OF(macro_families); i++)
        if (string_matches(identifier, macro_families[i]))
            return true;
    return is_limit(identifier) || is_one_of(identifier, macros_in_capitals);
}

HeaderUse c_header_use(const char *stem)
{
    if (is_one_of(stem, common_headers))
        return HEADER_COMMON;
    return is_one_of(stem, rare_headers) ? HEADER_RARE : HEADER_UNKNOWN;
}
