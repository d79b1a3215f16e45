package com.acme.weave;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks what an annotation selector should find. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Timed {}
