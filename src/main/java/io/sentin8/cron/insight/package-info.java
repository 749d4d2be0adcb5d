/** Answers to an operator's questions: what has been happening, what is failing, and which environments there are. */
@NullMarked
package io.sentin8.cron.insight;

import org.jspecify.annotations.NullMarked;
