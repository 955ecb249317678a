AC_PREREQ([2.69])
AC_INIT([serac], [2.0.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_REQUIRE_AUX_FILE([tap-driver.sh])
PKG_PROG_PKG_CONFIG
AC_CHECK_PROGS([TIC], [tic])
AS_IF([test -z "$TIC"], [AC_MSG_ERROR([tic, from ncurses, was not found])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings in src/ errors])])
AC_ARG_ENABLE([static-binary],
	[AS_HELP_STRING([--enable-static-binary], [link one file that needs nothing at run time])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])
AM_CONDITIONAL([STATIC_BINARY], [test "$enable_static_binary" = yes])
AS_IF([test "$enable_static_binary" = yes],
	[AC_DEFINE([STATIC_BINARY], [1], [Define when nothing can be loaded at run time.])])

PKG_CHECK_MODULES([REQUIRED], [ncursesw >= 6.1 termkey libpcre2-8 >= 10.34 libxxhash >= 0.8])

dnl SERAC_OPTIONAL(OPTION, PREFIX, MODULE, PURPOSE): use a library if it is there.
AC_DEFUN([SERAC_OPTIONAL], [
	AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [build without $4])],
		[want=$withval], [want=auto])
	have_$2=no
	AS_IF([test "$want" != no], [PKG_CHECK_MODULES([$2], [$3], [have_$2=yes], [:])])
	AS_IF([test "$want/$have_$2" = yes/no], [AC_MSG_ERROR([$3 was not found])])
	AS_IF([test "$have_$2" = yes], [AC_DEFINE([HAVE_$2], [1], [Define to build with $4.])])
	AM_CONDITIONAL([HAVE_$2], [test "$have_$2" = yes])
])
AC_CHECK_PROGS([PROTOC_C], [protoc-c])
AS_IF([test -z "$PROTOC_C" && test "$with_protobuf_c" = yes],
	[AC_MSG_ERROR([protoc-c was not found])])
AS_IF([test -z "$PROTOC_C"], [with_protobuf_c=no])

AC_CHECK_HEADER([libiberty/demangle.h], [], [
	AS_IF([test "$with_elfutils" = yes], [AC_MSG_ERROR([libiberty was not found])])
	with_elfutils=no])

SERAC_OPTIONAL([zlib], [ZLIB], [zlib], [gzip])
SERAC_OPTIONAL([liblzma], [LIBLZMA], [liblzma], [xz])
SERAC_OPTIONAL([libzstd], [LIBZSTD], [libzstd], [zstd])
SERAC_OPTIONAL([yajl], [YAJL], [yajl >= 2.1], [the JSON formats and --json])
AS_IF([test "$enable_static_binary/$have_YAJL" = yes/yes], [YAJL_LIBS=-lyajl_s])
SERAC_OPTIONAL([protobuf-c], [PROTOBUF_C], [libprotobuf-c], [pprof input])
SERAC_OPTIONAL([expat], [EXPAT], [expat], [SVG input])
SERAC_OPTIONAL([cmocka], [CMOCKA], [cmocka], [the unit tests])
SERAC_OPTIONAL([elfutils], [ELFUTILS], [libdw >= 0.175 libelf], [its own reading of perf.data])
AS_IF([test "$have_ELFUTILS" = yes], [ELFUTILS_LIBS="$ELFUTILS_LIBS -liberty"])

AM_CONDITIONAL([HAVE_PPROF_OUTPUT], [test "$have_PROTOBUF_C/$have_ZLIB" = yes/yes])

have_PERF_EVENT=no
AS_IF([test "$have_ELFUTILS" = yes], [AC_CHECK_HEADER([linux/perf_event.h], [have_PERF_EVENT=yes])])
AS_IF([test "$have_PERF_EVENT" = yes],
	[AC_DEFINE([HAVE_PERF_EVENT], [1], [Define to build with recording.])])
AM_CONDITIONAL([HAVE_PERF_EVENT], [test "$have_PERF_EVENT" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([serac $PACKAGE_VERSION
  gzip (zlib):                        $have_ZLIB
  xz (liblzma):                       $have_LIBLZMA
  zstd (libzstd):                     $have_LIBZSTD
  JSON formats and --json (yajl):     $have_YAJL
  pprof (protobuf-c):                 $have_PROTOBUF_C
  SVG input (expat):                  $have_EXPAT
  perf.data (elfutils, libiberty):    $have_ELFUTILS
  recording (Linux, elfutils):        $have_PERF_EVENT
  unit tests (cmocka):                $have_CMOCKA])
