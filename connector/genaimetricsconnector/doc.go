//go:generate mdatagen metadata.yaml

// Package genaimetricsconnector turns the spans and log records that the gen_ai processor wrote into metrics of
// spend, tokens, latency, tool health and runs, and counts each call once.
//
// A batchReader copies each item into a measurement. The aggregator drops redeliveries, and holds the rest briefly
// to merge the other observations of each call. The recorder adds them to package series, which schedules exports.
package genaimetricsconnector
