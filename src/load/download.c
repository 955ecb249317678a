#include "load/download.h"

#include <errno.h>
#include <fcntl.h>

#include "base/clock.h"
#include "base/job.h"
#include "base/url.h"

static const double seconds_between_looks = 0.02;
static const double seconds_between_news = 0.25;

static void tell(struct watch *watch, const char *what, const struct job *job, double seconds)
{
	struct stat status = {0};
	if (job)
		fstat(fileno(job->output), &status);
	if (watch && watch->fetching)
		watch->fetching(watch, what, (size_t)status.st_size, seconds);
}

/* Go's server sends nothing until its profile is complete, so the time is the only progress. */
static bool await(struct job *job, const char *url, struct watch *watch)
{
	struct text host = url_host(text_of(url));
	char *what = string_printf("from %.*s", (int)host.length, host.at);
	double began = clock_now();
	double told = began;
	tell(watch, what, NULL, 0);
	if (watch)
		watch->started(watch);
	bool ended = false;
	while (!ended && !(watch && (watch->stop || watch->fetch_no_more))) {
		ended = job_await(job, seconds_between_looks);
		if (clock_now() - told >= seconds_between_news) {
			told = clock_now();
			tell(watch, what, job, told - began);
		}
	}
	tell(watch, "", NULL, 0);
	free(what);
	return ended;
}

static struct stream *open_output(const struct job *job, struct watch *watch, struct error *error)
{
	int fd = fcntl(fileno(job->output), F_DUPFD_CLOEXEC, 0);
	if (fd >= 0)
		return file_from_start(fd, watch, error);
	error_set(error, "%s", strerror(errno));
	return NULL;
}

struct stream *download(const char *url, struct watch *watch, struct error *error)
{
	/* Brackets in a URL are no pattern, and a redirection may lead only to a web server. */
	char *command[] = {"curl",	 "--silent",	  "--show-error", "--fail", "--globoff",
			   "--location", "--proto-redir", "=http,https",  "--url",  (char *)url,
			   NULL};
	struct job job;
	struct stream *stream = NULL;
	if (job_start(&job, command, TEXT(""), error)) {
		if (!await(&job, url, watch))
			error_set(error, "cancelled");
		else if (job_result(&job, NULL, error))
			stream = open_output(&job, watch, error);
	}
	job_end(&job);
	return stream;
}
