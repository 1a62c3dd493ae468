#pragma once
#include <darwin.h>
// What the tool uses of files, signals and processes.
typedef int pid_t;
typedef uint16_t mode_t;
typedef uint32_t sigset_t;
typedef void (*sig_t)(int);
typedef void *posix_spawnattr_t, *posix_spawn_file_actions_t;
struct stat { int st_dev; mode_t st_mode; long long st_size; };
struct winsize { unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel; };
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define ENOENT 2
#define EEXIST 17
#define ENOTDIR 20
#define ENOSPC 28
#define EPIPE 32
#define EWOULDBLOCK 35
#define SIGHUP 1
#define SIGINT 2
#define SIGPIPE 13
#define SIGTERM 15
#define SIG_BLOCK 1
#define SIG_UNBLOCK 2
#define SIG_SETMASK 3
#define F_SETFD 2
#define FD_CLOEXEC 1
#define POSIX_SPAWN_SETPGROUP 2
#define POSIX_SPAWN_SETSIGDEF 4
#define POSIX_SPAWN_SETSIGMASK 8
int stat(const char *, struct stat *), lstat(const char *, struct stat *), mkdir(const char *, mode_t);
int link(const char *, const char *), rename(const char *, const char *), rmdir(const char *), unlink(const char *);
#define W_OK 2
#define LOCK_EX 2
#define LOCK_NB 4
int access(const char *, int), flock(int, int);
int dup(int), dup2(int, int), pipe(int[2]), isatty(int), kill(pid_t, int), raise(int);
long read(int, void *, size_t);
char *realpath(const char *, char *);
pid_t getpid(void), waitpid(pid_t, int *, int);
void exit(int) __attribute__((noreturn)), _exit(int) __attribute__((noreturn));
sig_t signal(int, sig_t);
int sigemptyset(sigset_t *), sigaddset(sigset_t *, int), pthread_sigmask(int, const sigset_t *, sigset_t *);
int posix_spawnattr_init(posix_spawnattr_t *), posix_spawnattr_destroy(posix_spawnattr_t *);
int posix_spawnattr_setsigdefault(posix_spawnattr_t *, const sigset_t *);
int posix_spawnattr_setsigmask(posix_spawnattr_t *, const sigset_t *);
int posix_spawnattr_setflags(posix_spawnattr_t *, short);
int posix_spawnp(pid_t *, const char *, const posix_spawn_file_actions_t *, const posix_spawnattr_t *, char *const[],
                 char *const[]);
