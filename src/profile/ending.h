/* What ended a recording. Totals can be compared only among runs that ended alike: one that was
 * stopped early seems to have done less work. Other profilers' files do not tell. */
#ifndef SERAC_PROFILE_ENDING_H
#define SERAC_PROFILE_ENDING_H

/* Saved profiles hold these numbers, so a new one goes at the end. */
enum ending {
	ENDING_EXIT,	  /* the command, or every process that was attached to, ended */
	ENDING_DURATION,  /* its time was up */
	ENDING_INTERRUPT, /* a signal or the user ended it, or saved it while it went on */
	ENDINGS
};

#endif
