/** The application that {@code scripts/soak} loads. */
package com.acme.soak;
