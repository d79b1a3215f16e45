/** An application with planted slow calls. */
package com.acme.slow;
