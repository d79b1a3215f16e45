/** Applications for the agent to time. */
package com.acme.shop;
